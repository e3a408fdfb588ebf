"""What the browser tests do by keyboard, and how they read a page."""

from playwright.sync_api import expect

_HAS_FOCUS = "element => element === document.activeElement"


def press(target, key="Enter"):
    """Reaches the element with the Tab key alone, and presses `key` on it."""
    expect(target).to_be_visible()
    is_behind = "element => Boolean(element.compareDocumentPosition(document.activeElement) & 4)"
    step = "Shift+Tab" if target.evaluate(is_behind) else "Tab"
    element = target.element_handle()
    for _ in range(80):
        if element.evaluate(_HAS_FOCUS):
            target.page.keyboard.press(key)
            return
        target.page.keyboard.press(step)
    raise AssertionError(f"The Tab key does not reach {target}")


def type_in(field, text):
    press(field, "ControlOrMeta+a")
    field.page.keyboard.insert_text(text)


def marked(place):
    """Each stretch of marked text. Marks that touch count as one."""
    return place.evaluate(
        """place => [...place.querySelectorAll("mark")].reduce((found, mark) => {
            const touches = mark.previousSibling?.nodeName === "MARK";
            return [...found.slice(0, touches ? -1 : undefined),
                    (touches ? found.at(-1) : "") + mark.textContent];
        }, [])"""
    )


def expect_focus_in_view(element):
    expect(element).to_be_focused()
    expect(element).to_be_in_viewport()
