"""Tables and trees as text or HTML. Nothing here knows a model."""
