executable('bench-window', 'bench-window.c', dependencies: app)
