"""Pictures, animations and worksheets as files."""
