appId: org.trapseal.app
copyright: Copyright (c) 2027 the Trapseal maintainers
artifactName: trapseal-${version}-${os}-${arch}.${ext}
icon: assets/icon.png
directories:
  output: release
  buildResources: packaging
publish: null

extraMetadata:
  # Lets a Linux desktop match the window to its launcher and icon.
  desktopName: trapseal-desktop.desktop
  # electron-builder makes no deb without a home page, and Trapseal has none.
  homepage: about:blank

# The native modules ship N-API binaries, which load in Electron as they are.
npmRebuild: false
electronLanguages: [en-US, en]

files:
  - dist
  - assets
  - fixtures
  - LICENSE
  - "!fixtures/{frozen,stats-reference.json}"
  - "!node_modules/better-sqlite3/{deps,src}"
  - "!node_modules/node-addon-api"
  - "!**/*.bare"
  - "!node_modules/sodium-native/prebuilds/{android,ios}-*"

# Read by other programs, which cannot see into the archive: designs and the system's loader.
asarUnpack:
  - assets/**
  - fixtures/**
  - "**/*.node"

electronFuses:
  # The app's own program is also its command line, and the Node of the example designs.
  runAsNode: true
  enableNodeOptionsEnvironmentVariable: false
  enableNodeCliInspectArguments: false
  enableEmbeddedAsarIntegrityValidation: true
  onlyLoadAppFromAsar: true
  grantFileProtocolExtraPrivileges: false
  resetAdHocDarwinSignature: true

fileAssociations:
  - { ext: trapset, name: Trapseal sealed set, mimeType: application/x-trapseal-set, role: Viewer }
  - { ext: trapsub, name: Trapseal submission, mimeType: application/x-trapseal-submission, role: Viewer }
  - { ext: scorecard, name: Trapseal scorecard, mimeType: application/x-trapseal-scorecard, role: Viewer }
  - { ext: trapbar, name: Trapseal bar, mimeType: application/x-trapseal-bar, role: Viewer }
  - { ext: traprecord, name: Trapseal record, mimeType: application/x-trapseal-record, role: Viewer }
  - { ext: trapshare, name: Trapseal key share, mimeType: application/x-trapseal-share, role: Viewer }
  - { ext: trapreveal, name: Trapseal revealed family, mimeType: application/x-trapseal-reveal, role: Viewer }
  - { ext: trapid, name: Trapseal identity, mimeType: application/x-trapseal-identity, role: Viewer }
  - { ext: trapbackup, name: Trapseal backup, mimeType: application/x-trapseal-backup, role: Viewer }

linux:
  target: [tar.gz, AppImage, deb]
  executableName: trapseal-desktop
  syncDesktopName: true
  category: Development
  maintainer: The Trapseal maintainers
  extraFiles: [{ from: packaging/linux/trapseal, to: trapseal }]
deb:
  depends:
    - bubblewrap
    - libgtk-3-0t64 | libgtk-3-0
    - libasound2t64 | libasound2
    - libnss3
    - libgbm1
    - libxss1
    - libxtst6
  fpm: [packaging/deb/trapseal=/usr/bin/trapseal]

mac:
  target: dmg
  category: public.app-category.developer-tools
  extraResources: [{ from: packaging/mac/trapseal, to: bin/trapseal }]

win:
  target: nsis
  extraResources: [{ from: packaging/windows/trapseal.cmd, to: bin/trapseal.cmd }]
nsis:
  oneClick: false
  # File associations are registered only by an installer for all users.
  perMachine: true
  allowToChangeInstallationDirectory: true
