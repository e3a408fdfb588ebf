"""A request body for each POST route, which the API page offers to copy."""

from typing import Any

# A body is put between single quotes in a shell command, so none may have an apostrophe.
EXAMPLE_BODIES: dict[str, dict[str, Any]] = {
    "/predict": {
        "pairs": [{"text": "A man is driving a car.", "hypothesis": "A car is being driven."}],
        "explain": False,
    },
    "/check": {
        "cases": [
            {
                "sources": ["The hub supports up to 128 devices."],
                "question": "How many devices does the hub support?",
                "answer": "It supports up to 256 devices.",
            }
        ]
    },
    "/classify": {
        "texts": ["I was charged twice for one order."],
        "classes": ["billing", "delivery"],
    },
}
