from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from rules.recording import row_made
        from sheets import limits

        row_made.connect(limits.check_new_row)
