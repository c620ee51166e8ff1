from django.apps import AppConfig


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from rules.log.recording import row_created
        from rules.text.actions import text_rewritten
        from sheets import limits
        from sheets.ink.sheet import rename_log

        row_created.connect(limits.require_within_limits)
        text_rewritten.connect(rename_log.log_rename)
