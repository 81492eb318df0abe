"""Running the service: the app, the server, logs and metrics."""
