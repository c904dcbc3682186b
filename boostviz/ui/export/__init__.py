"""Pictures, animations, web pages and worksheets as files."""
