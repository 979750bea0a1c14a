"""Recording what the bot saw and did, and replaying it."""
