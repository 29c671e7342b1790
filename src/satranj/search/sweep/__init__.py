"""The sweep engine: counts tours and placements without listing them. It needs the kernel."""
