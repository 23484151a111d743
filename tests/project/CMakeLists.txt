# Tests of the package and of the source tree itself.
