"""Downloads: found offline, or fetched once, and always checked."""
