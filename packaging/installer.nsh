; Lists Kiln under "Open with" for .json files. electron-builder's own association would make it their default.
!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\Kiln.World" "" "Kiln world"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Kiln.World\DefaultIcon" "" "$INSTDIR\${APP_EXECUTABLE_FILENAME},0"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Kiln.World\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  WriteRegStr SHELL_CONTEXT "Software\Classes\.json\OpenWithProgids" "Kiln.World" ""
  ; SHCNE_ASSOCCHANGED, so that Explorer notices.
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, i 0, i 0)"
!macroend

!macro customUnInstall
  DeleteRegValue SHELL_CONTEXT "Software\Classes\.json\OpenWithProgids" "Kiln.World"
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Kiln.World"
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, i 0, i 0)"
!macroend
