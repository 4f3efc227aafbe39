"""Reading what people type and save: errors, text, TOML, cell names. Shared by every room."""
