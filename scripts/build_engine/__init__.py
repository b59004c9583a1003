"""Builds the kernel into `eigen_widget/engine/built/`: `python -m scripts.build_engine`."""
