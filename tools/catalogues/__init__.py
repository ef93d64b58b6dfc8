"""Extracts the sentences from the source, and updates and checks the catalogues. See docs/reference/languages.md."""
