# With no Docker engine, follow the Dockerfile by hand. docs/hosting.md says what that proves.
python -m bench.check_dockerfile
