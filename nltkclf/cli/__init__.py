"""The ``nltkclf`` command."""
