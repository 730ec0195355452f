import MovieSwiftCore

/// What one reading of a source may do to the collection. It follows from what the reading covers, and from how it
/// stands to the earlier readings of that source.
package struct SourcePermissions: Sendable {
  /// How a reading relates to the earlier readings of its source.
  package enum Standing: Equatable, Sendable {
    /// This very export was imported before, so it is not applied again.
    case repeated(isOlder: Bool)
    /// The export is older than one that was imported before, so it may only add.
    case older
    /// Nothing shows whether the export is older or newer. Its changes are followed, but it replaces no text.
    case unproven
    /// The source is a plain file or a disk, and has been edited since it was last read.
    case edited
    case newer(Removals)
  }

  /// What a newer export may remove by lacking it.
  package enum Removals: Sendable {
    /// Nothing is removed, because the export may be someone else's, or has rows that can't be read.
    case none
    case allowed
    /// The export lacks most of what its source gave before, as a filtered one does. Every removal needs approval.
    case suspect
    /// The user has not approved. Only list entries are removed, unless they have a note or mark a film seen.
    case heldBackInPart
    case heldBack
  }

  package var source: RowSource
  package var standing: Standing
  /// Whether the user said which of day and month comes first. They may have had that wrong the time before.
  package var mayCorrectDateOrder: Bool = false
  /// Whether the source's value wins a conflict.
  package var winsConflicts: Bool = false

  package init(of source: RowSource, standing: Standing) {
    self.source = source
    self.standing = standing
  }

  package var isOlder: Bool { standing == .older || standing == .repeated(isOlder: true) }
  package var isRepeat: Bool { if case .repeated = standing { true } else { false } }
  package var isNewer: Bool { if case .newer = standing { true } else { false } }
  package var isHeldBack: Bool { standing == .newer(.heldBack) || standing == .newer(.heldBackInPart) }
  package var removesAnything: Bool { standing == .newer(.allowed) || standing == .newer(.suspect) }
  package var removesSomething: Bool { removesAnything || standing == .newer(.heldBackInPart) }

  /// Whether an empty value means that the value was taken away at the source.
  var clearsValues: Bool { removesAnything && !source.coverage.lacksColumns }

  /// Whether the reading may replace a text that its source gave before. Any reading may add to a text.
  var replacesTexts: Bool { source.kind == .file || isNewer }

  /// Whether the claim's absence from this reading shows that it was removed at the source.
  func showsRemoval(of claim: Claim) -> Bool {
    guard source.coverage.includes(claim) else { return false }
    if removesAnything { return true }
    return standing == .newer(.heldBackInPart) && claim.entry != nil && claim.slot != .seen && claim.text == nil
  }

  /// Returns these permissions without the removals that need the user's approval.
  package func holdingBack() -> SourcePermissions {
    var permissions = self
    if standing == .newer(.allowed) { permissions.standing = .newer(.heldBackInPart) }
    if standing == .newer(.suspect) { permissions.standing = .newer(.heldBack) }
    return permissions
  }
}
