"""The browser front end: a server, and in static/ the page that it serves."""
