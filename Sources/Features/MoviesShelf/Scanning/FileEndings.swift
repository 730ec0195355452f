/// What the extension of a file says about it. Each is in lower case.
enum FileEndings {
  static let videos: Set<String> = Set(
    words: """
      mkv mk3d webm mp4 m4v mov qt 3gp 3g2 f4v flv avi divx xvid bivx wmv asf wtv dvr-ms mpg mpeg mpe m2v vob ts m2ts mts
      m2t tp ty pva nuv ogm ogv rm rmvb dv mxf nsv amv fli viv vp3 svq3
      """)
  static let images: Set<String> = ["iso", "img"]
  /// These files only point to a film that is somewhere else.
  static let pointers: Set<String> = ["strm", "asx", "disc"]
  /// These files may hold anything, so only a large one is likely to hold a film.
  static let containers: Set<String> = ["bin", "nrg", "mdf", "001", "rar", "rec", "ogg"]
}

extension Set<String> {
  /// Makes a set of the words in a text.
  init(words text: String) { self.init(text.split(whereSeparator: \.isWhitespace).map(String.init)) }
}

extension String {
  /// Splits the last component of a path into its stem and its extension. The extension is in lower case.
  var stemAndEnding: (stem: String, ending: String) {
    let name = utf8.lastIndex(of: UInt8(ascii: "/")).map { utf8[$0...].dropFirst() } ?? utf8[...]
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")) else { return (String(decoding: name, as: UTF8.self), "") }
    return (
      String(decoding: name[..<dot], as: UTF8.self),
      String(decoding: name[dot...].dropFirst(), as: UTF8.self).lowercased()
    )
  }
}
