<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/interkey/Interkey">
    <file>example.interkey</file>
    <file>ik-data-view.ui</file>
    <file>ik-import-editor.ui</file>
    <file>ik-item-card.ui</file>
    <file>ik-node-page.ui</file>
    <file>ik-replay-view.ui</file>
    <file>ik-run-view.ui</file>
    <file>ik-sessions-view.ui</file>
    <file>ik-sidebar.ui</file>
    <file>ik-step-editor.ui</file>
    <file>ik-step-list.ui</file>
    <file>ik-window.ui</file>
    <file>style.css</file>
    <file alias="gtk/menus.ui">menus.ui</file>
    <file alias="icons/scalable/actions/ik-densities-symbolic.svg">ik-densities-symbolic.svg</file>
    <file alias="icons/scalable/apps/io.github.interkey.Interkey.svg">io.github.interkey.Interkey.svg</file>
  </gresource>
</gresources>
