"""The sentences, tables and chart descriptions that explain results, written once for both front ends."""
