/// The version of each stored format. A new kind of data raises the first two, and the third if it travels. An older
/// release then refuses what it could not keep whole.
package enum Formats {
  package static let library: Int = 6
  package static let backup: Int = 4
  package static let sharedFolder: Int = 3
}
