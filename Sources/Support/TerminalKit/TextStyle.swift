package enum Color: Hashable, Sendable {
  case indexed(UInt8)
  case rgb(UInt8, UInt8, UInt8)

  /// `base` is 30 for text and 40 for its background.
  fileprivate func code(base: Int) -> String {
    switch self {
    case .indexed(let index): "\(base + 8);5;\(index)"
    case .rgb(let red, let green, let blue): "\(base + 8);2;\(red);\(green);\(blue)"
    }
  }
}

package struct TextStyle: Hashable, Sendable {
  package var color: Color?
  package var background: Color?
  package var isBold: Bool
  package var isDim: Bool
  package var isItalic: Bool
  package var isReversed: Bool
  package var isStruck: Bool = false

  package init(
    _ color: Color? = nil, background: Color? = nil, bold: Bool = false, dim: Bool = false, italic: Bool = false,
    reversed: Bool = false
  ) {
    self.color = color
    self.background = background
    isBold = bold
    isDim = dim
    isItalic = italic
    isReversed = reversed
  }

  package static let plain: TextStyle = TextStyle()
  package static let bold: TextStyle = TextStyle(bold: true)
  package static let dim: TextStyle = TextStyle(dim: true)
  package static let italic: TextStyle = TextStyle(italic: true)

  /// The sequence that sets this style, whatever came before.
  package func escape(colored: Bool = true) -> String {
    var codes = "\u{1b}[0"
    if isBold { codes += ";1" }
    if isDim { codes += ";2" }
    if isItalic { codes += ";3" }
    if isReversed { codes += ";7" }
    if isStruck { codes += ";9" }
    if colored, let color { codes += ";" + color.code(base: 30) }
    if colored, let background { codes += ";" + background.code(base: 40) }
    return codes + "m"
  }
}
