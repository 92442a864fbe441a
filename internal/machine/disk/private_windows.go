package disk

import (
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// CreatePrivate makes a new file that only this user can read. It fails if there is one.
// Windows ignores a file mode, and would hand down the folder's access list.
func CreatePrivate(path string) (*os.File, error) {
	user, err := windows.GetCurrentProcessToken().GetTokenUser()
	if err != nil {
		return nil, err
	}
	onlyUser, err := windows.SecurityDescriptorFromString("D:P(A;;FA;;;" + user.User.Sid.String() + ")")
	if err != nil {
		return nil, err
	}
	name, err := windows.UTF16PtrFromString(path)
	if err != nil {
		return nil, err
	}
	access := &windows.SecurityAttributes{SecurityDescriptor: onlyUser}
	access.Length = uint32(unsafe.Sizeof(*access))
	handle, err := windows.CreateFile(name, windows.GENERIC_WRITE, 0, access, windows.CREATE_NEW, windows.FILE_ATTRIBUTE_NORMAL, 0)
	if err != nil {
		return nil, &os.PathError{Op: "create", Path: path, Err: err}
	}
	return os.NewFile(uintptr(handle), path), nil
}
