; Installs for one user, so it needs no administrator. pack_windows.py supplies the values.
Target ${TARGET}
SetCompressor /SOLID lzma
SetCompressorDictSize 32
ManifestDPIAware true
RequestExecutionLevel user

Name "tunisgui"
BrandingText "tunisgui ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\tunisgui"

!define PROGRAM "$INSTDIR\tunisgui.exe"
!define MENU "$SMPROGRAMS\tunisgui"
!define CLASSES "Software\Classes"
!define KIND "tunisgui.campaign"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\tunisgui"

!include LogicLib.nsh
!include MUI2.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "This installs tunisgui ${VERSION}, a map for umpired wargame \
  campaigns, for you alone. It needs no administrator and no internet.$\n$\nCampaigns that you \
  already have are left as they are."
!define MUI_FINISHPAGE_TEXT_LARGE
!define MUI_FINISHPAGE_TEXT "tunisgui is in the Start menu. Before a game, run $\"tunisgui \
  self-test$\" there to see that this machine is ready.$\n$\nThe first time that you share a \
  campaign with phones, Windows' firewall asks about it. Allow it."
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes the program. Your campaigns and settings stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; A running program cannot be opened for writing, and would be left half replaced.
!macro WaitUntilClosed FILE
  ${DoWhile} ${FileExists} "$INSTDIR\${FILE}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${FILE}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
      "tunisgui is running. Close it, then press Retry." /SD IDCANCEL IDCANCEL`
      SetErrorLevel 2
      Quit
    ${EndIf}
  ${Loop}
!macroend

; By name, never the whole folder: someone may have saved a campaign in it.
!macro RemoveProgram
  !insertmacro WaitUntilClosed tunisgui.exe
  !insertmacro WaitUntilClosed tunisgui.com
  ${If} ${FileExists} "$INSTDIR\_internal\tunisgui\*.*"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\README.txt"
  ${EndIf}
  Delete "${PROGRAM}"
  Delete "$INSTDIR\tunisgui.com"
!macroend

!macro TellExplorer
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)"
!macroend

Section
  !insertmacro RemoveProgram
  SetOutPath "$INSTDIR"
  File /r "${FILES}"
  WriteUninstaller "$INSTDIR\uninstall.exe"

  CreateDirectory "${MENU}"
  CreateShortcut "${MENU}\tunisgui.lnk" "${PROGRAM}"
  CreateShortcut "${MENU}\tunisgui self-test.lnk" "${PROGRAM}" "self-test"

  WriteRegStr HKCU "${CLASSES}\.campaign" "" "${KIND}"
  WriteRegStr HKCU "${CLASSES}\${KIND}" "" "tunisgui campaign"
  WriteRegStr HKCU "${CLASSES}\${KIND}\DefaultIcon" "" "${PROGRAM},0"
  WriteRegStr HKCU "${CLASSES}\${KIND}\shell\open\command" "" '"${PROGRAM}" "%1"'
  !insertmacro TellExplorer

  WriteRegStr HKCU "${LISTING}" DisplayName "tunisgui"
  WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM},0"
  WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${KILOBYTES}
  WriteRegDWORD HKCU "${LISTING}" NoModify 1
  WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro RemoveProgram
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"

  Delete "${MENU}\tunisgui.lnk"
  Delete "${MENU}\tunisgui self-test.lnk"
  RMDir "${MENU}"

  ; Another program may have taken the extension since.
  ReadRegStr $0 HKCU "${CLASSES}\.campaign" ""
  ${If} $0 == "${KIND}"
    DeleteRegKey HKCU "${CLASSES}\.campaign"
  ${EndIf}
  DeleteRegKey HKCU "${CLASSES}\${KIND}"
  DeleteRegKey HKCU "${LISTING}"
  !insertmacro TellExplorer
SectionEnd
