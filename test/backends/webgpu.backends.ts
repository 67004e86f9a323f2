import { testAgreementWithWasm } from "./agreement.ts";

testAgreementWithWasm("webgpu");
