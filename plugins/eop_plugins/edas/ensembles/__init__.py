"""EDAs made of other EDAs."""
