"""Persistence. No other package imports SQLAlchemy."""

import sys

import sqlalchemy

# SQLAlchemy's asyncio package imports the ORM for its session classes. The store uses only Core, so
# that package's own imports are made lazy, which keeps 8 MB of unused modules out of memory.
_previous_mode, _previous_filter = sys.get_lazy_imports(), sys.get_lazy_imports_filter()
sys.set_lazy_imports_filter(lambda importer, *_: importer == "sqlalchemy.ext.asyncio")
sys.set_lazy_imports("all")
try:
    import sqlalchemy.ext.asyncio  # noqa: F401 - imported for the effect above
finally:
    sys.set_lazy_imports(_previous_mode)
    sys.set_lazy_imports_filter(_previous_filter)
