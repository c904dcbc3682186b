"""Pictures of a frame. Each can be shown in the window and exported."""
