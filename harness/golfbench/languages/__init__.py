"""Languages: each is a folder beside this file, holding a `language.toml` and a driver."""
