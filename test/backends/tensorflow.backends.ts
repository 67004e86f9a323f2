import { testAgreementWithWasm } from "./agreement.ts";

testAgreementWithWasm("tensorflow");
