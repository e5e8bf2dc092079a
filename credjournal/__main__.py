import gc
import os


def main() -> int:
    # Our matrices are small: a pool of threads only slows the start, and crawls when the other cores are busy.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Starting makes many objects and no garbage. A command is soon over, and the window turns this back on.
    gc.disable()
    from credjournal import cli

    return cli.main()


if __name__ == "__main__":
    raise SystemExit(main())
