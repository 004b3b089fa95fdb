"""The server behind `serve`, which only carries requests to the service, and the page, which holds no rule."""
