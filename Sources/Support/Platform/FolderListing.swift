/// What a folder holds. Unlike `FileManager`, it tells folders without a call for each, and names that are not text.
package struct FolderListing {
  package struct Entry {
    package let name: String
    /// Also for a link to one.
    package let isFolder: Bool
    package let isLink: Bool
  }

  /// By name.
  package private(set) var entries: [Entry] = []
  /// The names that are not UTF-8, as near as they can be shown.
  package private(set) var misnamed: [String] = []
  package let device: Int
  package let inode: Int

  package init(of path: String) throws(FileError) {
    guard let folder = opendir(path) else { throw FileError(path: path) }
    defer { closedir(folder) }
    var info = stat()
    guard fstat(dirfd(folder), &info) == 0 else { throw FileError(path: path) }
    device = Int(truncatingIfNeeded: info.st_dev)
    inode = Int(truncatingIfNeeded: info.st_ino)
    while true {
      errno = 0
      guard let entry = readdir(folder) else { break }
      let start = (UnsafeRawPointer(entry) + (MemoryLayout<dirent>.offset(of: \.d_name) ?? 0)).assumingMemoryBound(
        to: CChar.self)
      guard let name = String(validatingCString: start) else {
        misnamed.append(String(cString: start))
        continue
      }
      guard name != ".", name != ".." else { continue }
      let type = Int(entry.pointee.d_type)
      let isPlain = type == Int(DT_DIR) || type == Int(DT_REG)
      let isFolder = isPlain ? type == Int(DT_DIR) : Files.status(of: path + "/" + name)?.isFolder == true
      entries.append(Entry(name: name, isFolder: isFolder, isLink: type == Int(DT_LNK)))
    }
    guard errno == 0 else { throw FileError(path: path) }
    entries.sort { $0.name.utf8.lexicographicallyPrecedes($1.name.utf8) }
  }
}
