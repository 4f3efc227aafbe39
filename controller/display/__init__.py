"""Verdicts and events in; cues, frames and words out."""
