from credjournal.__main__ import main

if __name__ == "__main__":
    raise SystemExit(main())
