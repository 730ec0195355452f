/// Makes a zone from the system's database the whole process's. Returns false where there is no such zone.
package func useTimeZone(_ name: String) -> Bool {
  let isKnown =
    !name.contains(".")
    && (try? Files.read("/usr/share/zoneinfo/" + name, limit: 1 << 20))?.starts(with: "TZif".utf8) == true
  guard isKnown || name.uppercased() == "UTC" else { return false }
  setenv("TZ", isKnown ? ":" + name : "UTC0", 1)
  tzset()
  return true
}
