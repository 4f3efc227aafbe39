"""The rules of Kiwetin."""
