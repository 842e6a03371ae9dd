executable('bench-window', 'bench-window.c', dependencies: app)
executable('bench-grid', 'bench-grid.c', resources, dependencies: widgets)
executable('bench-scrub', 'bench-scrub.c', resources, dependencies: widgets)
