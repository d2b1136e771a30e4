package sigma_test

import (
	"strings"
	"testing"
)

func TestPlaceholdersTakeTheirValuesFromLists(t *testing.T) {
	expect(t, `F|expand: '%Servers%'`, hits("SRV01", `\\nas`), `\nas`, "%Servers%")
	expect(t, `F|expand|endswith: '%servers%-%ranges%'`, hits(`x\\nas-10.0.0.0/8`), `\\nas`)
	expect(t, `F|expand|cidr: '%ranges%'`, hits("10.1.2.3"), "11.1.2.3")
	expect(t, `F: '%servers%'`, hits("%servers%"), "srv01")
	expectRefusal(t, ruleText(processCreation, "F|expand: '"+strings.Repeat("%servers%", 40)+"'"), "larger than")
}
