import CChafa
import Platform

/// Draws pictures as well as this terminal can, with libchafa.
package struct Painter: Sendable {
  package enum Method: String, CaseIterable, Sendable {
    case kitty, iterm2, sixel, symbols, none
  }

  package let method: Method
  private let colors: ChafaCanvasMode
  private let cellPixels: (width: Int, height: Int)

  /// Chooses a method from the environment. `MOVIES_GRAPHICS` overrides what the other variables say.
  package init(environment: [String: String], colored: Bool, cellPixels: (width: Int, height: Int)? = nil) {
    let chosen = environment["MOVIES_GRAPHICS"].flatMap { Method(rawValue: $0.lowercased()) }
    method = chosen ?? (environment["TERM"] == "dumb" ? .none : colored ? Self.detect(environment) : .symbols)
    if method != .symbols {
      colors = CHAFA_CANVAS_MODE_TRUECOLOR
    } else if colored {
      let hasTrueColor = ["truecolor", "24bit"].contains(environment["COLORTERM"])
      colors = hasTrueColor ? CHAFA_CANVAS_MODE_TRUECOLOR : CHAFA_CANVAS_MODE_INDEXED_240
    } else {
      colors = CHAFA_CANVAS_MODE_FGBG
    }
    self.cellPixels = cellPixels ?? (10, 20)
  }

  /// Draws a picture file as lines that fill `size`, or returns nil if the file is missing or broken.
  package func lines(ofFile path: String, size: TerminalSize) -> [Line]? {
    let wanted = size.columns * (method == .symbols ? 4 : cellPixels.width)
    guard method != .none, size.columns > 0, size.rows > 0, let bytes = try? Files.read(path, limit: 16 << 20),
      let picture = Picture(jpeg: bytes, wanted: wanted) ?? Picture(png: bytes), let canvas = makeCanvas(size)
    else { return nil }
    defer { chafa_canvas_unref(canvas) }
    let (width, height) = (Int32(picture.width), Int32(picture.height))
    chafa_canvas_draw_all_pixels(canvas, CHAFA_PIXEL_RGBA8_UNASSOCIATED, picture.pixels, width, height, width * 4)
    guard method != .symbols else { return (0..<size.rows).map { symbols(of: canvas, row: $0, count: size.columns) } }

    guard let text = chafa_canvas_print(canvas, nil) else { return nil }
    defer { g_string_free(text, 1) }
    var sequence = String(cString: text.pointee.str)
    // Without q=2, kitty would reply to each picture, and its reply would be read as keys.
    if method == .kitty { sequence = sequence.replacing("\u{1b}_Ga=T,", with: "\u{1b}_Ga=T,q=2,", maxReplacements: 1) }
    return [Line(Graphic(size: size, sequence: sequence))]
      + Array(repeating: .spaces(size.columns), count: size.rows - 1)
  }

  /// Returns the sequence that erases the last `rows` lines printed, and any picture that text does not overwrite.
  package func erasing(rows: Int) -> String {
    "\u{1b}[\(rows)A\r\u{1b}[J" + (method == .kitty ? Graphic.removeAllFromKitty : "")
  }

  /// Trusts `TERM` and `TERM_PROGRAM` first. Any other variable may be inherited from the terminal that started this
  /// one, so it counts only if those two do not decide.
  private static func detect(_ environment: [String: String]) -> Method {
    let (term, program) = (environment["TERM"] ?? "", environment["TERM_PROGRAM"] ?? "")
    // tmux and screen pass no graphics on, whatever terminal they run in.
    if environment["TMUX"] != nil || environment["STY"] != nil { return .symbols }
    if let method = method(forTerm: term) { return method }
    if ["kitty", "ghostty"].contains(program) { return .kitty }
    if !program.isEmpty { return ["iTerm.app", "WezTerm", "mintty"].contains(program) ? .iterm2 : .symbols }

    // kitty's variable counts only if `TERM` is empty, since kitty would have named itself there.
    if term.isEmpty, environment["KITTY_WINDOW_ID"] != nil { return .kitty }
    let mayBeAnother = ["ALACRITTY_WINDOW_ID", "VTE_VERSION", "XTERM_VERSION"].contains { environment[$0] != nil }
    if mayBeAnother { return .symbols }
    if environment["LC_TERMINAL"] == "iTerm2" { return .iterm2 }
    return (environment["KONSOLE_VERSION"]?.digits ?? 0) >= 220_400 ? .sixel : .symbols
  }

  /// Returns the method for a value of `TERM`, or nil if it does not decide, as when a terminal poses as xterm.
  private static func method(forTerm term: String) -> Method? {
    if ["xterm-kitty", "xterm-ghostty"].contains(term) { return .kitty }
    if ["wezterm", "mintty", "iTerm"].contains(where: term.hasPrefix) { return .iterm2 }
    if ["foot", "mlterm", "contour", "yaft"].contains(where: term.hasPrefix) || term.hasSuffix("sixel") {
      return .sixel
    }
    return term.isEmpty || term.hasPrefix("xterm") || term.hasPrefix("konsole") ? nil : .symbols
  }

  private func makeCanvas(_ size: TerminalSize) -> OpaquePointer? {
    let (config, symbols) = (chafa_canvas_config_new(), chafa_symbol_map_new())
    defer {
      chafa_canvas_config_unref(config)
      chafa_symbol_map_unref(symbols)
    }
    chafa_set_n_threads(1)  // Pictures are small, and several are drawn at once.
    // Every font has these symbols. Without colour, the shaded blocks carry the picture.
    chafa_symbol_map_apply_selectors(
      symbols, colors == CHAFA_CANVAS_MODE_FGBG ? "space+solid+stipple+half" : "space+solid+half+quad", nil)
    chafa_canvas_config_set_symbol_map(config, symbols)
    chafa_canvas_config_set_geometry(config, Int32(size.columns), Int32(size.rows))
    chafa_canvas_config_set_canvas_mode(config, colors)
    let modes: [Method: ChafaPixelMode] = [
      .kitty: CHAFA_PIXEL_MODE_KITTY, .iterm2: CHAFA_PIXEL_MODE_ITERM2, .sixel: CHAFA_PIXEL_MODE_SIXELS,
    ]
    if let mode = modes[method] {
      chafa_canvas_config_set_pixel_mode(config, mode)
      chafa_canvas_config_set_cell_geometry(config, Int32(cellPixels.width), Int32(cellPixels.height))
    }
    return chafa_canvas_new(config)
  }

  private func symbols(of canvas: OpaquePointer, row: Int, count: Int) -> Line {
    func color(_ raw: Int32) -> Color? {
      guard raw >= 0, colors != CHAFA_CANVAS_MODE_FGBG else { return nil }
      let byte = { (shift: Int32) in UInt8(truncatingIfNeeded: raw >> shift) }
      return colors == CHAFA_CANVAS_MODE_TRUECOLOR ? .rgb(byte(16), byte(8), byte(0)) : .indexed(byte(0))
    }
    return (0..<Int32(count)).reduce(into: Line()) { line, column in
      var (foreground, background): (Int32, Int32) = (0, 0)
      chafa_canvas_get_raw_colors_at(canvas, column, Int32(row), &foreground, &background)
      let symbol = Unicode.Scalar(chafa_canvas_get_char_at(canvas, column, Int32(row))) ?? " "
      line += Line(String(symbol), TextStyle(color(foreground), background: color(background)))
    }
  }
}
