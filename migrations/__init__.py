"""Alembic's migrations, and all that Warroom knows of the shapes in which older releases stored things."""
