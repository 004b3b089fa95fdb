"""Play, prompts, views, figures and findings, as data in and data out. Nothing here knows how a request travels."""
