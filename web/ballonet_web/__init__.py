"""Ballonet's pages and JSON API."""

from ballonet_web.app import create_app

__all__ = ["create_app"]
