"""How credences change: pure functions, and the replay that runs a log through them."""
