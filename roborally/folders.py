"""Where the user's files live."""

from pathlib import Path

from platformdirs import user_config_path, user_data_path


def config_folder() -> Path:
    return user_config_path("roborally", appauthor=False)


def data_folder() -> Path:
    return user_data_path("roborally", appauthor=False)


def records_folder() -> Path:
    return data_folder() / "records"
