"""Where rows come from: generators, textbooks, tables and images. Nothing here trains."""
