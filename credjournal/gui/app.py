def run(path: str | None) -> int:
    return 0
