import Platform

/// A program's standard streams, as closures so that a test can stand in for a terminal.
package struct Streams: Sendable {
  package var write: @Sendable (String) throws(FileError) -> Void
  package var writeError: @Sendable (String) -> Void
  /// Reads all of standard input, up to a limit in bytes.
  package var readAll: @Sendable (_ limit: Int) throws(FileError) -> [UInt8]
  /// Shows a prompt and reads an answer from the keyboard. It returns nil at the end of input.
  package var ask: @Sendable (_ prompt: String, _ hidden: Bool) -> String?
  /// Waits for one key, with no Enter, and ignores a burst of them. It returns nil at the end of input.
  package var readKey: @Sendable () -> Key?
  package var inputIsTerminal: Bool
  package var outputIsTerminal: Bool
  package var errorIsTerminal: Bool
  package var size: TerminalSize

  package static func standard(environment: [String: String]) -> Streams {
    let writeError: @Sendable (String) -> Void = { try? Files.write(Array($0.utf8), to: STDERR_FILENO, named: "") }
    return Streams(
      write: { text throws(FileError) in try Files.write(Array(text.utf8), to: STDOUT_FILENO, named: "the output") },
      writeError: writeError,
      readAll: { limit throws(FileError) in try Files.read(STDIN_FILENO, named: "the input", limit: limit) },
      ask: { prompt, hidden in
        if hidden { TerminalMode.enter(.hidden) }
        writeError(prompt)
        let answer = readLine()
        if hidden { TerminalMode.leave() }
        if hidden || answer == nil { writeError("\n") }
        return answer
      },
      readKey: {
        TerminalMode.enter(.keys)
        defer { TerminalMode.leave() }
        return Keyboard.nextKey()
      },
      inputIsTerminal: isatty(STDIN_FILENO) == 1, outputIsTerminal: isatty(STDOUT_FILENO) == 1,
      errorIsTerminal: isatty(STDERR_FILENO) == 1,
      size: Window.current?.size ?? TerminalSize(columns: max(20, environment["COLUMNS"]?.digits ?? 80), rows: 24))
  }
}

/// The terminal's window, as the kernel knows it.
package struct Window: Sendable {
  package let size: TerminalSize
  /// The size of one cell in pixels, if the terminal reports it.
  package let cellPixels: (width: Int, height: Int)?

  package static var current: Window? {
    var window = winsize()
    let answered = [STDOUT_FILENO, STDERR_FILENO].contains { ioctl($0, UInt(TIOCGWINSZ), &window) == 0 }
    guard answered, window.ws_col > 0, window.ws_row > 0 else { return nil }
    let cell = (width: Int(window.ws_xpixel / window.ws_col), height: Int(window.ws_ypixel / window.ws_row))
    return Window(
      size: TerminalSize(columns: Int(window.ws_col), rows: Int(window.ws_row)),
      cellPixels: cell.width > 0 && cell.height > 0 ? cell : nil)
  }
}
