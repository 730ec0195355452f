import TerminalKit
import Testing

struct PainterTests {
  static let terminals: [([String: String], Painter.Method)] = [
    (["TERM": "alacritty", "KITTY_WINDOW_ID": "1"], .symbols),
    (["TERM": "xterm-256color", "KITTY_WINDOW_ID": "1"], .symbols),
    (["TERM": "xterm-256color", "TERM_PROGRAM": "vscode", "KITTY_WINDOW_ID": "1"], .symbols),
    (["TERM": "xterm-256color", "TERM_PROGRAM": "vscode", "LC_TERMINAL": "iTerm2"], .symbols),
    (["TERM": "xterm-256color", "TERM_PROGRAM": "WezTerm", "KITTY_WINDOW_ID": "1"], .iterm2),
    (["TERM": "xterm-256color", "TERM_PROGRAM": "ghostty"], .kitty),
    (["TERM": "alacritty", "TERM_PROGRAM": "iTerm.app", "KONSOLE_VERSION": "230800"], .symbols),
    (["TERM": "foot", "KITTY_WINDOW_ID": "1"], .sixel),
    (["TERM": "xterm-kitty", "TERM_PROGRAM": "vscode"], .kitty),
    (["TERM": "screen-256color", "LC_TERMINAL": "iTerm2"], .symbols),
    (["TERM": "xterm-256color", "LC_TERMINAL": "iTerm2"], .iterm2),
    (["TERM": "xterm-256color", "KONSOLE_VERSION": "230800"], .sixel),
    (["TERM": "xterm-256color", "KONSOLE_VERSION": "230800", "VTE_VERSION": "7600"], .symbols),
    (["TERM": "alacritty", "MOVIES_GRAPHICS": "kitty"], .kitty),
  ]

  @Test(arguments: terminals)
  func `a terminal's own name counts before what it inherited`(environment: [String: String], method: Painter.Method) {
    #expect(Painter(environment: environment, colored: true).method == method)
  }
}
