"""From an action and the page's answer to the next state. It is all pure, so a replay uses it."""
