package content

import (
	"os"

	"golang.org/x/sys/windows"
)

func identify(f *os.File, _ os.FileInfo) ID {
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(windows.Handle(f.Fd()), &info) != nil {
		return ID{}
	}
	return ID{Inode: uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)}
}

// openShared opens a file so that its writer can still rename or delete it, which [os.Open] forbids.
func openShared(path string) (*os.File, error) {
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	handle, err := windows.CreateFile(name, windows.GENERIC_READ, share, nil,
		windows.OPEN_EXISTING, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(handle), path), nil
}

func pathOf(*os.File) (string, bool) { return "", false }

func isLinked(os.FileInfo) bool { return true }
