"""Counting the taps that a move takes. Typing is free, and so is the tap that puts the cursor in a field."""

from tests.support.tables import picture


class Thumb:
    """Does on a page only what a person could, and counts. `Thumb(sit(table, "Ann"))` starts at her home."""

    def __init__(self, page):
        self.page, self.taps = page, 0

    def tap(self, target, role="button"):
        """`target` is a locator, or the exact name of a control in that role."""
        self._find(target, role).click()
        self.taps += 1
        return self

    def follow(self, name):
        return self.tap(name, "link")

    def type(self, target, text):
        """`target` is a locator, or part of a field's label. The field must be in sight."""
        field = self.page.get_by_label(target).filter(visible=True) if isinstance(target, str) else target
        field.fill(str(text))
        return self

    def upload(self, seed):
        """One tap opens the camera roll, and another chooses from it."""
        file = {"name": f"{seed}.jpg", "mimeType": "image/jpeg", "buffer": picture(seed)}
        self.page.locator("main [type=file]").set_input_files(file)
        self.taps += 2
        return self

    def _find(self, target, role):
        if isinstance(target, str):
            return self.page.get_by_role("main").get_by_role(role, name=target, exact=True)
        return target
