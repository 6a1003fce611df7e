"""Where each member stands on their roll calls, and what that says on the published scale."""
