// A program that uses the library needs the store as well.
@_exported import Redux
