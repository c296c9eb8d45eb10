#!/bin/sh
# What the Finder runs on a double-click; it would open play.py in an editor.
exec python3 "$(dirname "$0")/play.py" "$@"
